//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-buffer-type: each element of a datatype must lie on a variable of that
/// type. portability-mpi-datatype takes the mismatches that change no result on
/// usual machines. (MPI 4.1, "Type Matching Rules".)
///
//===----------------------------------------------------------------------===//

#include "ArgumentCheck.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using ir::Type;

namespace {

/// An element of a datatype, and what the buffer has in its place.
struct Mismatch {
  const Datatype *Given;
  int64_t Offset;
  /// Null for padding.
  const Type *Found;
  bool IsMisaligned = false;
};

class BufferType : public ArgumentCheck {
public:
  BufferType(const CheckSetup &Setup, bool IsPedantic)
      : ArgumentCheck(Setup), IsPedantic(IsPedantic) {}

  void routineCalled(const RoutineCall &Call, const State &S) override {
    for (const Buffer &B : Call.Buffers) {
      // An order tells signed numbers from unsigned ones.
      SignMatters = is_contained({constant::Max, constant::Min,
                                  constant::MaxLocation, constant::MinLocation},
                                 Call[role::Op].Amount.Constant);
      IsStrict = false;
      std::optional<Finding> Fault = check(Call, B, S);
      if (IsPedantic) {
        SignMatters = IsStrict = true;
        Fault = Fault ? std::nullopt : checkPedantically(Call, B, S);
      }
      judge(Call, B.Role, S, std::move(Fault));
      if (spellsBothTypes(Call, B))
        generalize(Ctx.Records.identity(Call.Site, B.Role));
    }
  }

private:
  const Type &type(ir::TypeId Id) const { return Ctx.Code.module().Types[Id]; }
  bool spellsBothTypes(const RoutineCall &Call, const Buffer &B) const;
  bool isPlaceholder(const RoutineCall &Call, const Buffer &B,
                     const State &S) const;
  std::optional<Mismatch> compare(const Datatype &Given, int64_t Offset,
                                  const Type &Whole) const;
  std::optional<Mismatch> compare(const Layout::Block &Block, const Type &Whole,
                                  int64_t Limit, const Facts &Known) const;
  std::optional<Mismatch> compare(const Buffer &B, const Type &Whole,
                                  const Facts &Known) const;
  std::optional<Finding> check(const RoutineCall &Call, const Buffer &B,
                               const State &S) const;
  std::optional<Finding> checkIndirect(const RoutineCall &Call, const Buffer &B,
                                       const State &S) const;
  bool canChangeDatatype(const RoutineCall &Call, const Buffer &B,
                         const State &S) const;
  void suggestDatatype(const RoutineCall &Call, const Buffer &B, const State &S,
                       Finding &F) const;
  std::optional<Finding> checkOwner(const RoutineCall &Call, const Buffer &B,
                                    const State &S) const;
  std::optional<Finding> checkPedantically(const RoutineCall &Call,
                                           const Buffer &B,
                                           const State &S) const;

  const bool IsPedantic;
  /// For the call at hand.
  bool SignMatters = false, IsStrict = false;
};

} // namespace

static bool isCompatible(Type::Kind Given, Type::Kind Found, bool SignMatters) {
  auto IsInteger = [](Type::Kind K) {
    return K == Type::Signed || K == Type::Unsigned || K == Type::Integer;
  };
  const bool IsSignless = !SignMatters || Given == Type::Integer ||
                          Found == Type::Integer || Found == Type::Pointer;
  return Given == Found || Found == Type::Character ||
         (IsSignless && IsInteger(Given) &&
          (IsInteger(Found) || Found == Type::Pointer));
}

/// Whether the call itself names the datatype, and shows the buffer's type.
bool BufferType::spellsBothTypes(const RoutineCall &Call,
                                 const Buffer &B) const {
  const std::optional<unsigned> Index = Call.Callee.find(B.TypeRole);
  return Index && Call.At.Operands[*Index + 1].Tag == ir::Operand::Constant &&
         spelling(Call, B.Role).Argument->Pointee == B.Address.Pointee;
}

/// Away from the root, anything may stand for a buffer that only it uses.
bool BufferType::isPlaceholder(const RoutineCall &Call, const Buffer &B,
                               const State &S) const {
  if (B.Users.Who != Party::Root || B.Users.witness(S, S.Known))
    return false;
  if (S.Known.isEqual(B.Users.Comm->Rank, B.Users.RootRank) == Answer::No)
    return true;
  // A scalar for many elements shows that some condition tests for the root.
  return spelling(Call, B.Role).Argument->IsReference &&
         !S.Taken.guardsSince(0).empty() &&
         (B.IsPerRank || S.Known.isEqual(B.Count, 1) != Answer::Yes);
}

/// Compares one number at \p Offset in an array of \p Whole.
std::optional<Mismatch> BufferType::compare(const Datatype &Given,
                                            int64_t Offset,
                                            const Type &Whole) const {
  const Type *Found = &Whole;
  int64_t Within = mod(Offset, Whole.Size);
  while (Found->Tag == Type::Record) {
    const auto It = find_if(Found->Members, [&](const Type::Member &M) {
      return M.Offset <= Within &&
             Within < M.Offset + M.Count * type(M.Type).Size;
    });
    if (It == Found->Members.end())
      return Mismatch{&Given, Offset, nullptr};
    Found = &type(It->Type);
    if (Found->Tag == Type::Character && It->Count > 1)
      return std::nullopt;
    Within = (Within - It->Offset) % Found->Size;
  }
  if (Found->Tag == Type::Opaque)
    return std::nullopt;
  if (Found->Size != Given.partSize(Ctx.Code.module()) ||
      !isCompatible(Given.Holds, Found->Tag, SignMatters))
    return Mismatch{&Given, Offset, Found};
  if (Within)
    return Mismatch{&Given, Offset, Found, /*IsMisaligned=*/true};
  return std::nullopt;
}

/// Compares the elements of \p Block that start before \p Limit.
std::optional<Mismatch> BufferType::compare(const Layout::Block &Block,
                                            const Type &Whole, int64_t Limit,
                                            const Facts &Known) const {
  const Datatype &Given = *Block.Type;
  const std::optional<int64_t> Offset = Known.constant(Block.Offset);
  const std::optional<int64_t> Count = Known.constant(Block.Count);
  if (!Offset || Given.Holds == Type::Opaque)
    return std::nullopt;
  // Characters are often used for raw bytes. That shows in their number.
  if (Block.ElementSize == 1 && Given.Holds != Type::Boolean) {
    const std::optional<Mismatch> First = compare(Given, *Offset, Whole);
    const bool IsPartial =
        First && First->Found && Count && *Count < First->Found->Size;
    return IsPartial && *Offset < Limit ? First : std::nullopt;
  }
  const int64_t Part = Given.partSize(Ctx.Code.module());
  const int64_t Parts = std::min(Count.value_or(1), caps::MaxComparedElements) *
                        Block.ElementSize / Part;
  for (int64_t At = *Offset; At < std::min(Limit, *Offset + Parts * Part);
       At += Part)
    if (const std::optional<Mismatch> Found = compare(Given, At, Whole))
      return Found;
  return std::nullopt;
}

std::optional<Mismatch> BufferType::compare(const Buffer &B, const Type &Whole,
                                            const Facts &Known) const {
  // The address may be that of the first member of something larger.
  int64_t Limit = Range::Max;
  const bool Outgrows = Known.isLess(Whole.Size, B.Element->End) != Answer::No;
  if (Outgrows && (!B.Element->Uniform || Whole.Tag == Type::Record))
    Limit = Whole.Size;
  for (const Layout::Block &Block : B.Data->Blocks)
    if (Known.range(Block.Offset).Lo >= 0 || B.Element->Uniform)
      if (const auto Found = compare(Block, Whole, Limit, Known))
        return Found;
  const Datatype *Uniform = B.Element->Uniform;
  if (Uniform && Whole.Tag != Type::Record &&
      Uniform->partSize(Ctx.Code.module()) > 1)
    return compare(*Uniform, 0, Whole);
  return std::nullopt;
}

/// The address of a pointer or container is seldom meant.
std::optional<Finding> BufferType::checkIndirect(const RoutineCall &Call,
                                                 const Buffer &B,
                                                 const State &S) const {
  const Type &Whole = type(B.Address.Pointee);
  const Spelling Use = spelling(Call, B.Role);
  const bool IsPointer = Whole.Tag == Type::Pointer;
  // A program may well send addresses, as bytes or as integers.
  const Datatype *Given = B.Element ? B.Element->Uniform : nullptr;
  const bool MayBeAddress = Given && (Given->partSize(Ctx.Code.module()) == 1 ||
                                      !compare(*Given, 0, Whole));
  const bool IsOne =
      Given && S.Known.isEqual(B.Data->Size, Whole.Size) == Answer::Yes;
  if (IsPointer &&
      (!Given || (MayBeAddress && (IsOne || !Use.Argument->IsReference))))
    return std::nullopt;

  Finding F =
      blame(Call, B.Role, WrongType,
            formatv("'{0}' is given the address of {1}, a '{2}', instead of "
                    "the data that it {3}",
                    Call.Callee.Name, nameOf(Call, B.Role),
                    Ctx.text(Whole.Name), IsPointer ? "points to" : "holds"));
  const bool IsCure = IsPointer && !Whole.Members.empty() &&
                      Use.Argument->Source.Length && !Use.Name.empty() &&
                      !compare(*Given, 0, type(Whole.Members.front().Type));
  if (IsCure)
    F.Fixes.push_back({Use.Argument->Source, Use.Name.str()});
  return F;
}

/// Whether the right datatype for \p B suits this call in every use of it.
bool BufferType::canChangeDatatype(const RoutineCall &Call, const Buffer &B,
                                   const State &S) const {
  auto Written = [&](role::Kind Role) -> const ir::Argument & {
    return Call.At.Arguments[*Call.Callee.find(Role)];
  };
  // A datatype that describes other data too would have to change with that.
  for (const Buffer &Other : Call.Buffers) {
    const bool IsSame = Other.TypeRole == B.TypeRole;
    if (Other.Address.is(constant::InPlace))
      continue;
    if (IsSame ? Written(Other.Role).Pointee != B.Address.Pointee ||
                     Written(Other.Role).IsConfigurable
               : Call[Other.TypeRole].isSameAs(Call[B.TypeRole]))
      return false;
  }
  // A count of several for one variable was chosen to suit the old datatype.
  return Written(B.TypeRole).Source.Length &&
         !Call.Callee.has(role::TargetType) && B.Element->Blocks.size() == 1 &&
         (!Written(B.Role).IsReference ||
          S.Known.isEqual(B.Count, 1) == Answer::Yes);
}

void BufferType::suggestDatatype(const RoutineCall &Call, const Buffer &B,
                                 const State &S, Finding &F) const {
  const Type &Whole = type(B.Address.Pointee);
  const Datatype *Right = datatypeFor(Ctx.text(Whole.Name));
  // What a project's typedef stands for may depend on its configuration.
  const bool IsFixed = Right;
  if (!Right)
    Right = datatypeFor(Ctx.text(Whole.PlainName));
  const Datatype *Named = Call[B.TypeRole].Tag == Value::Number
                              ? findDatatype(Call[B.TypeRole].Amount.Constant)
                              : nullptr;
  // No plain datatype can take the place of a pair.
  if (!Right || !Named || Named->isPair())
    return;
  F.note(F.Warning.Loc, formatv("the datatype for '{0}' is {1}",
                                Ctx.text(Whole.Name), Right->Name));

  const ir::Excerpt Old =
      Call.At.Arguments[*Call.Callee.find(B.TypeRole)].Source;
  if (IsFixed && F.Warning.Loc == Call.At.Loc && Old.admits(Right->Name) &&
      canChangeDatatype(Call, B, S))
    F.Fixes.push_back({Old, Right->Name.str(), /*ChangesDatatype=*/true});
}

/// The bytes of a member that keeps its data elsewhere mean nothing to a peer.
std::optional<Finding> BufferType::checkOwner(const RoutineCall &Call,
                                              const Buffer &B,
                                              const State &S) const {
  const Type &Whole = type(B.Address.Pointee);
  if (Whole.Tag != Type::Record || !B.Data || !B.Data->isDense() ||
      B.Element->Blocks.front().ElementSize != 1)
    return std::nullopt;
  for (SmallVector<Type::Member> Work(Whole.Members.rbegin(),
                                      Whole.Members.rend());
       !Work.empty();) {
    const Type::Member M = Work.pop_back_val();
    for (const Type::Member &Inner : reverse(type(M.Type).Members))
      if (type(M.Type).Tag == Type::Record)
        Work.push_back({M.Offset + Inner.Offset, Inner.Type, 1});
    if (type(M.Type).Tag == Type::Container &&
        S.Known.isLessAsLength(M.Offset, B.Data->End))
      return blame(Call, {B.Role, B.TypeRole}, WrongType,
                   formatv("'{0}' is given the bytes of {1}, but '{2}' has a "
                           "'{3}', which keeps its data elsewhere",
                           Call.Callee.Name, nameOf(Call, B.Role),
                           Ctx.text(Whole.Name), Ctx.text(type(M.Type).Name)));
  }
  return std::nullopt;
}

std::optional<Finding> BufferType::checkPedantically(const RoutineCall &Call,
                                                     const Buffer &B,
                                                     const State &S) const {
  std::optional<Finding> F = check(Call, B, S);
  const Datatype *Given =
      B.Address.Pointee && Call[B.TypeRole].Tag == Value::Number && B.Element
          ? B.Element->Uniform
          : nullptr;
  const bool IsFortran = Ctx.PC.Function->Dialect.PassesByReference;
  if (!F && Given && (IsFortran ? Given->isForC() : Given->isForFortran()) &&
      spellsBothTypes(Call, B) && type(B.Address.Pointee).Tag != Type::Record) {
    F = blame(Call, {B.Role, B.TypeRole}, WrongType,
              formatv("'{0}' is given {1}, a datatype of {2}, for {3}",
                      Call.Callee.Name, Given->Name,
                      IsFortran ? "C" : "Fortran", nameOf(Call, B.Role)));
    suggestDatatype(Call, B, S, *F);
  }
  // It must not hide any other fault from those who have it off.
  if (F) {
    F->Specificity = Mistake::Unimportant;
    F->CanBeCause = false;
  }
  return F;
}

std::optional<Finding> BufferType::check(const RoutineCall &Call,
                                         const Buffer &B,
                                         const State &S) const {
  const Type &Whole = type(B.Address.Pointee);
  if (!B.Address.Pointee || B.Address.is(0) || Whole.Tag == Type::Opaque ||
      Whole.Tag == Type::Character || B.Users.Who == Party::Nobody ||
      S.Known.range(B.Count).Hi <= 0 || isPlaceholder(Call, B, S))
    return std::nullopt;
  // Generic code picks the datatype by a test that we may not understand.
  if (spelling(Call, B.Role).Argument->Pointee != B.Address.Pointee &&
      !S.Taken.guardsSince(0).empty())
    return std::nullopt;
  if (is_contained({Type::Pointer, Type::Container, Type::View}, Whole.Tag))
    return checkIndirect(Call, B, S);
  const std::optional<Mismatch> Fault =
      B.Element ? compare(B, Whole, S.Known) : std::nullopt;
  if (!Fault)
    return checkOwner(Call, B, S);

  // A helper that moves words to or from a file has no peer to misread them.
  if (!IsStrict && Call.Callee.has(role::File) &&
      spelling(Call, B.Role).Loc != Call.At.Loc && Fault->Found &&
      !Fault->IsMisaligned &&
      Fault->Found->Size == Fault->Given->partSize(Ctx.Code.module()))
    return std::nullopt;

  const bool IsDerived = Call[B.TypeRole].Tag != Value::Number;
  const std::string Subject = quote(spelling(Call, B.Role).Name, "the buffer");
  std::string Text;
  if (!IsDerived && Whole.Tag != Type::Record) {
    Text = formatv("'{0}' is given {1} for {2}, which holds '{3}'",
                   Call.Callee.Name,
                   constantName(Call[B.TypeRole].Amount.Constant), Subject,
                   Ctx.text(Whole.Name));
  } else {
    std::string There = "padding";
    if (Fault->Found)
      There = formatv("{0}'{1}'", Fault->IsMisaligned ? "the middle of a " : "",
                      Ctx.text(Fault->Found->Name));
    Text = formatv(
        "the datatype that '{0}' is given has {1} at byte {2}, where "
        "{3} has {4}",
        Call.Callee.Name, Fault->Given->Name, Fault->Offset, Subject, There);
  }
  Finding F = blame(Call, {B.Role, B.TypeRole}, WrongType, Text);
  if (const Handle *H = S.handle(Call[B.TypeRole]))
    F.note(Ctx.Sites.location(H->Created.At), "the datatype is created here");
  suggestDatatype(Call, B, S, F);
  return F;
}

std::unique_ptr<Check> mpitidy::createBufferType(const CheckSetup &Setup) {
  return std::make_unique<BufferType>(Setup, /*IsPedantic=*/false);
}

std::unique_ptr<Check>
mpitidy::createPortableDatatype(const CheckSetup &Setup) {
  return std::make_unique<BufferType>(Setup, /*IsPedantic=*/true);
}
