//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives the calls of MPI.jl the arguments that the model expects.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "mpi-tidy/Model/FortranBinding.h"
#include "mpi-tidy/Model/Handles.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::julia;

static Operand literalOf(int64_t Constant) {
  return {Operand::Constant, Constant};
}
static bool isConstant(const Value &V) {
  return V.Op.Tag == Operand::Constant && V.Op.Value != constant::Undefined;
}

namespace mpitidy::julia {

/// Writes one call of a routine.
class RoutineLowering {
public:
  RoutineLowering(FunctionLowering &L, const Routine &R, const Node &Call)
      : L(L), R(R), Call(Call) {}

  /// Whether \p Args fit \p Row.
  bool match(const Signature &Row, const Arguments &Args);
  Value callHighLevel();
  Value callLowLevel(const Arguments &Args);
  /// \p Address is that of its only argument.
  void callOn(Operand Address, ir::TextId Name);

private:
  using Passed = FunctionLowering::Passed;

  const Argument *find(std::initializer_list<StringRef> Names) const;
  Passed byValue(const Argument &Given);
  Passed valueOr(std::initializer_list<StringRef> Names, Operand Default);
  Passed pointer(Operand Address, const Argument *Given, bool IsArray = false);
  Passed memory(const Argument &Given, role::Kind Role);
  Passed output(role::Kind Role);
  Passed request(const Argument *Given, role::Kind Role);
  Operand property(const Argument *Buffer, Slot Which);
  Passed buffer(role::Kind Role);
  Passed synchronization(role::Kind Role);
  Passed highLevel(role::Kind Role);
  void emit();
  Value result();

  FunctionLowering &L;
  const Routine &R;
  const Node &Call;
  StringMap<const Argument *> Named;

  SmallVector<Passed> All;
  /// The cells that the routine writes, and those whose content it gives up.
  SmallVector<std::pair<role::Kind, Operand>> Outputs;
  SmallVector<Operand> Cells, Lent;
  /// The result, where that is no cell.
  Value Gathered;
  std::string Misfit;
};

} // namespace mpitidy::julia

bool RoutineLowering::match(const Signature &Row, const Arguments &Args) {
  ArrayRef<Argument> Rest = Args.Positional;
  for (StringRef Name : split(Row.Parameters, ' ')) {
    const bool IsOptional = Name.consume_back("?") || Name.empty();
    if (Rest.empty() && !IsOptional)
      return false;
    if (Rest.empty() || Name.empty())
      break;
    const Value::Kind Is = Rest.front().Given.Is;
    const bool IsOperation = Is == Value::Function || Is == Value::Operation;
    if (Name == "op" ? !IsOperation && Is != Value::Unknown
                     : IsOperation || (Is == Value::Comm && Name != "comm"))
      return false;
    Named[Name] = Rest.data();
    Rest = Rest.drop_front();
  }
  for (const Argument &Each : Args.Keywords)
    if (!Named.try_emplace(Each.Keyword, &Each).second)
      return false;
  return Rest.empty();
}

const Argument *
RoutineLowering::find(std::initializer_list<StringRef> Names) const {
  for (const StringRef Name : Names)
    if (const Argument *Given = Named.lookup(Name))
      return Given;
  return nullptr;
}

RoutineLowering::Passed RoutineLowering::byValue(const Argument &Given) {
  Passed P{Given.Given.Op, {L.Unit.spelling(*Given.Source)}};
  if (isConstant(Given.Given) && Given.Source->is("."))
    P.Info.Name = L.Unit.text(constantName(P.Value.Value));
  // Other calls learn from this that a variable is a communicator.
  if (Variable *V = L.variable(*Given.Source);
      V && R.Roles[All.size()] == role::Comm) {
    V->Known.Is = Value::Comm;
    if (V->Place.Tag == Operand::Local && V->Place.Value < L.F.NumParameters &&
        !L.F.Communicator)
      L.F.Communicator = V->Place.Value;
  }
  if (Given.Given.Address.Tag == Operand::Local)
    P.Info.Variable = Given.Given.Address.Value;
  return P;
}

RoutineLowering::Passed
RoutineLowering::valueOr(std::initializer_list<StringRef> Names,
                         Operand Default) {
  const Argument *Given = find(Names);
  return Given ? byValue(*Given) : Passed{Default};
}

RoutineLowering::Passed
RoutineLowering::pointer(Operand Address, const Argument *Given, bool IsArray) {
  Passed P{Address, {Given ? L.Unit.spelling(*Given->Source) : 0, Word}};
  P.Info.IsAddress = true;
  P.Info.IsReference = !IsArray;
  return P;
}

RoutineLowering::Passed RoutineLowering::memory(const Argument &Given,
                                                role::Kind Role) {
  if (Given.Given.IsCopy &&
      (Role == role::RecvBuffer ||
       (Role == role::Buffer && R.Does != Effect::Broadcast)))
    Misfit = "receives into '" + Given.Source->spelling().str() +
             "', which is a copy, so the data is lost; put @view before it";
  const bool IsNumber = Given.Given.Op.Tag == Operand::Number;
  Operand Address = Given.Given.Op;
  if (Given.Given.Is == Value::Float ||
      (Given.Given.Is == Value::Integer && !isConstant(Given.Given)))
    Address = L.dataOf(L.list(Given.Given));
  else if (!isConstant(Given.Given) && !IsNumber)
    Address = L.dataOf(Given.Given);
  Passed P = pointer(Address, isConstant(Given.Given) ? nullptr : &Given,
                     /*IsArray=*/true);
  P.Info.IsReadOnly =
      Role == role::SendBuffer ||
      (R.Types[All.size()].IsArray && R.Does != Effect::BalanceDimensions &&
       !is_contained({role::Out, role::Requests, role::Indices}, Role));
  return P;
}

RoutineLowering::Passed RoutineLowering::output(role::Kind Role) {
  Passed P = pointer(
      Outputs.emplace_back(Role, Cells.emplace_back(L.newCell())).second,
      nullptr);
  if (L.Assigning && &(*L.Assigning)[1] == &Call)
    P.Info.Name = L.Unit.spelling((*L.Assigning)[0]);
  return P;
}

/// A request is an object, so it may have names other than this one.
RoutineLowering::Passed RoutineLowering::request(const Argument *Given,
                                                 role::Kind Role) {
  if (!Given)
    return output(Role);
  Operand Address = Given->Given.Address;
  if (Address.Tag == Operand::Unknown) {
    Address = Cells.emplace_back(L.newCell());
    L.store(Address, Given->Given.Op);
  } else {
    // To read an element at an unknown index would lose track of the others.
    for (ir::Instruction &I : L.F.Blocks[L.Current])
      if (I.Code == Opcode::Load && I.Result == Given->Given.Op.Value)
        I.Type = ir::Scalar::Untracked;
  }
  if (Role == role::NewRequest) {
    Outputs.emplace_back(Role, Address);
    if (!Given->Source->is("ref") && !Given->Source->is("."))
      Lent.push_back(Address);
  }
  return pointer(Address, Given);
}

Operand RoutineLowering::property(const Argument *Buffer, Slot Which) {
  if (!Buffer || isConstant(Buffer->Given))
    return {};
  const Value &V = Buffer->Given;
  if (V.Is == Value::Integer || V.Is == Value::Float)
    return Which == Length ? Operand::number(1) : Operand();
  return L.load(L.slot(V.Op, Which));
}

RoutineLowering::Passed RoutineLowering::buffer(role::Kind Role) {
  const Argument *Send = find({"send", "buf"}),
                 *Receive = find({"recv", "buf", "both"});
  const Argument *Object = find({"object"});
  const Argument *Main = Send && !isConstant(Send->Given) ? Send : Receive;
  // A buffer for all ranks is divided among them.
  const bool Splits = R.Does == Effect::Scatter || R.Does == Effect::Alltoall;
  const bool Joins = R.isCollective() && R.Does != Effect::Scatter;
  // A window is addressed in elements, so here their type does not matter.
  if (R.isOneSided() && is_contained({role::Datatype, role::SendType,
                                      role::RecvType, role::TargetType},
                                     Role))
    return {literalOf(datatypeOf("Base.Int64"))};
  switch (Role) {
  case role::Base:
  case role::Buffer:
  case role::SendBuffer:
    if (Send)
      return memory(*Send, Role);
    if (Object && Role == role::Buffer) {
      const Passed Cell = output(Role);
      L.store(Cell.Value, Object->Given.Op);
      return Cell;
    }
    if (Object)
      return pointer(L.dataOf(L.list(Object->Given)), Object);
    // Away from the root, that would be wrong.
    return pointer(R.has(role::Root) ? Operand() : literalOf(constant::InPlace),
                   nullptr);
  case role::RecvBuffer:
    if (Receive)
      return memory(*Receive, Role);
    if (R.has(role::RecvCount))
      return pointer(L.dataOf(Gathered = L.wrap(L.newObject(), {}, 0)), nullptr,
                     /*IsArray=*/true);
    return output(Role);
  case role::Count:
  case role::TargetCount:
    return {property(Main ? Main : find({"dims"}), Length)};
  case role::Datatype:
  case role::TargetType:
    return {property(Main, DatatypeSlot)};
  case role::SendCount:
    return {Splits ? Operand() : property(Send, Length)};
  case role::RecvCount:
    return {Joins ? Operand() : property(Receive, Length)};
  case role::SendType:
  case role::RecvType:
    return {property(Role == role::SendType ? Send : Receive, DatatypeSlot)};
  case role::Size:
    return {L.compute(Operator::Multiply, property(Send, Length),
                      Operand::number(Word))};
  default: {
    const bool IsSent = Role == role::SendCounts || Role == role::SendDispls;
    const bool AreCounts = Role == role::SendCounts || Role == role::RecvCounts;
    Passed P = pointer(
        property(IsSent ? Send : Receive, AreCounts ? Counts : Displacements),
        nullptr, /*IsArray=*/true);
    P.Info.IsReadOnly = true;
    return P;
  }
  }
}

RoutineLowering::Passed RoutineLowering::synchronization(role::Kind Role) {
  if (Role == role::LockType) {
    Passed P = valueOr({"type"}, {});
    if (P.Value.Tag == Operand::Number)
      return {literalOf(P.Value.Value == symbolNumber("shared")
                            ? constant::LockShared
                            : constant::LockExclusive)};
    return isConstant({P.Value}) ? P : Passed();
  }
  if (const Argument *Given = find({"assert"}))
    return byValue(*Given);
  Operand Bits = Operand::number(0);
  for (const int64_t Bit : constant::Assertions)
    if (const Argument *Flag =
            find({constantName(Bit).rsplit('_').second.lower()}))
      Bits = L.compute(
          Operator::Add, Bits,
          L.compute(Operator::Multiply, Flag->Given.Op, literalOf(Bit)));
  return {Bits};
}

RoutineLowering::Passed RoutineLowering::highLevel(role::Kind Role) {
  using namespace role;
  const Operand Zero = Operand::number(0);
  const Datum Type = R.Types[All.size()];
  switch (Role) {
  case SendBuffer:
  case RecvBuffer:
  case Buffer:
  case Base:
  case Size:
  case Count:
  case SendCount:
  case RecvCount:
  case TargetCount:
  case role::Datatype:
  case SendType:
  case RecvType:
  case TargetType:
  case SendCounts:
  case RecvCounts:
  case SendDispls:
  case RecvDispls:
    return buffer(Role);
  case Assert:
  case LockType:
    return synchronization(Role);
  case Dest:
    return valueOr({"dest"}, {});
  case Source:
    return valueOr({"source"}, literalOf(constant::AnySource));
  case Tag:
    return valueOr({"sendtag", "tag"}, Zero);
  case RecvTag:
    return valueOr({"recvtag", "tag"}, literalOf(constant::AnyTag));
  case Root:
    return valueOr({"root"}, Zero);
  case Comm:
    return valueOr({"comm"}, {});
  case Group:
    return valueOr({"group"}, {});
  case Op:
    return valueOr({"op"}, {});
  case Win:
    return valueOr({"win"}, {});
  case File:
    return valueOr({"file"}, {});
  case Target:
    return valueOr({"rank"}, {});
  case TargetDisp:
    return valueOr({"disp"}, Zero);
  case Color:
  case SplitType:
    return valueOr({"color"}, {});
  case Key:
    return valueOr({"key"}, {});
  case Direction:
    return valueOr({"direction"}, {});
  case DispUnit:
    return {Operand::number(Word)};
  case Info:
    return {literalOf(constant::InfoNull)};
  case Status:
  case Statuses:
    return {literalOf(constant::StatusIgnore)};
  case RequestCount:
    return {property(find({"reqs"}), Length)};
  case Requests:
    return memory(*find({"reqs"}), Role);
  case Dimensions:
    return memory(*find({"dims"}), Role);
  case NewRequest:
  case RequestRef:
    return request(find({"req"}), Role);
  case In:
    return Type.Is == Datum::Integer ? valueOr({"number"}, {}) : Passed();
  default:
    break;
  }
  const HandleKind *Handle = handleKind(Role);
  if (Handle && Role == Handle->Reference)
    return request(find({"handle"}), Role);
  const bool IsResult = (Handle && Role == Handle->New) ||
                        is_contained({Flag, Index, NewBase}, Role) ||
                        (Role == Out && Type.Is != Datum::Any && !Type.IsArray);
  return IsResult ? output(Role) : Passed();
}

void RoutineLowering::emit() {
  L.Unit.countCall(L.Loc, R.Name, &R, /*HasArguments=*/true,
                   /*IsLowered=*/true);
  const Operand Returned = L.call(L.Unit.modelled(R.Name), All);
  L.F.Blocks[L.Current].back().Name = L.Unit.text(Misfit);
  Gathered =
      R.Does == Effect::Measure ? Value{Returned, Value::Float} : Gathered;
  if (R.Does == Effect::Abort)
    L.abort(/*Throws=*/false);
  for (const Operand Address : Lent)
    L.escape(L.load(Address));
}

void RoutineLowering::callOn(Operand Address, ir::TextId Name) {
  All = {pointer(Address, nullptr)};
  All[0].Info.Name = Name;
  emit();
}

Value RoutineLowering::result() {
  SmallVector<Value> Results;
  for (const auto &[Role, Cell] : Outputs) {
    Value &V = Results.emplace_back(Value{L.load(Cell)});
    if (Role == role::Index)
      V.Op = L.compute(
          Operator::Add, V.Op,
          L.compute(Operator::Not, L.compute(Operator::Equal, V.Op, Nothing)));
    else if (Role == role::Out || Role == role::Flag)
      V.Is = Value::Integer;
    for (const auto &[New, Is] : {std::pair(role::NewComm, Value::Comm),
                                  std::pair(role::NewWin, Value::Window),
                                  std::pair(role::NewFile, Value::File),
                                  std::pair(role::NewRequest, Value::Request)})
      if (Role == New)
        V.Is = Is;
  }
  if (R.has(role::NewBase))
    Results = {Results.back(), L.wrap(Results.front().Op, {}, 0)};
  // With a status, the result is a pair that we do not follow.
  const bool HasStatus =
      find({"status"}) && (R.has(role::Status) || R.has(role::Statuses));
  const Argument *Filled =
      R.has(role::Status) ? nullptr : find({"recv", "buf", "both"});
  Value Result =
      Filled ? Value{Filled->Given.Op, Filled->Given.Is, Filled->Given.Element}
             : Gathered;
  if (!Results.empty())
    Result = Results.size() == 1 ? Results.front() : L.list(Results);
  for (const Operand Cell : Cells)
    L.emit(Opcode::End, Cell);
  if (HasStatus && R.has(role::Flag))
    return L.list({Result, Value()});
  return HasStatus ? Value() : Result;
}

Value RoutineLowering::callHighLevel() {
  for (const role::Kind Role : R.Roles)
    All.push_back(highLevel(Role));
  emit();
  return result();
}

Value RoutineLowering::callLowLevel(const Arguments &Args) {
  const Value *Buffer = nullptr;
  for (auto [Role, Type, Given] : zip(R.Roles, R.Types, Args.Positional)) {
    const HandleKind *Handle = handleKind(Role);
    const bool IsReference =
        Handle ? Role == Handle->New || Role == Handle->Reference
               : Role == role::NewRequest || Role == role::RequestRef;
    if (IsReference && Given.Given.Is != Value::Array) {
      All.push_back(request(&Given, Role));
      // The object was made for this call, so it has no other name yet.
      if (Given.Given.Is == Value::Request)
        Lent.clear();
    } else if (fortran::isValue(Role) && !Type.IsArray && Role != role::Kept) {
      All.push_back(byValue(Given));
    } else {
      All.push_back(memory(Given, Role));
    }
    Passed &P = All.back();
    if (Role == role::Op && Given.Given.Is == Value::Function) {
      P.Value = {};
      Misfit = "is given the function '" + Given.Source->spelling().str() +
               "' where it takes an MPI.Op; pass one such as MPI.SUM";
    }
    if (fortran::isBuffer(Role))
      Buffer = &Given.Given;
    if (fortran::isBuffer(Role) && isWordSized(Buffer->Element)) {
      ir::Instruction &Typed = L.emit(Opcode::Erase, P.Value);
      P.Info.Pointee = Typed.Pointee = L.Unit.type(Buffer->Element);
      P.Value = L.result(Typed);
    }
    // Elements of another size do not lie where MPI would look for them.
    const bool IsDatatype =
        Handle && Handle->Null == constant::DatatypeNull && !IsReference;
    if (IsDatatype && Buffer && !isWordSized(Buffer->Element) &&
        !(isConstant(Given.Given) && isWordSized(P.Value.Value) &&
          !Buffer->Element))
      P.Value = {};
  }
  emit();
  for (const Operand Cell : Cells)
    L.emit(Opcode::End, Cell);
  return {};
}

Value FunctionLowering::callMPI(StringRef Name, const Node &Call,
                                const Arguments &Args) {
  const ArrayRef<Argument> Given = Args.Positional;
  if (const Routine *R =
          Name.starts_with("API.") ? findRoutine(Name.substr(4)) : nullptr;
      R && !Args.IsSpread && R->Roles.size() == Given.size())
    return RoutineLowering(*this, *R, Call).callLowLevel(Args);
  if (const std::optional<Value> Result =
          Args.IsSpread ? std::nullopt : useObject(Name, Call, Args))
    return *Result;

  std::optional<RoutineLowering> Found;
  for (const Signature &Row :
       Args.IsSpread ? ArrayRef<Signature>() : signatures()) {
    if (Row.Name != Name || Found)
      continue;
    if (!Found.emplace(*this, *findRoutine(("MPI_" + Row.Routine).str()), Call)
             .match(Row, Args))
      Found.reset();
  }
  if (Found && (Name == "Init" || Name == "Init_thread")) {
    // It does nothing the second time, and has MPI finalized at the exit.
    choose(
        callMPI("Initialized", Call, {}).Op, [] { return Value(); },
        [&] { return Found->callHighLevel(); });
    return {call(Unit.library("atexit"), Passed{Unit.library("finalize")})};
  }
  if (Found)
    return Found->callHighLevel();
  if (isLocal(Name))
    return callUnknown(Unit.library(Name), Args,
                       /*IsReadOnly=*/!Name.ends_with("!"));
  Unit.countCall(Loc, ("MPI." + Name).str(), nullptr, /*HasArguments=*/true,
                 /*IsLowered=*/false);
  return callUnknown(Unit.unseen(Name, /*IsSilent=*/false), Args);
}

/// The constructors of requests and buffers, and what frees any object.
std::optional<Value> FunctionLowering::useObject(StringRef Name,
                                                 const Node &Call,
                                                 const Arguments &Args) {
  const ArrayRef<Argument> Given = Args.Positional;
  const Operand Null = literalOf(constant::RequestNull);
  if (Given.empty()) {
    if (Name == "Request" || Name == "UnsafeRequest")
      return Value{Null, Value::Request};
    return Name == "RequestSet" || Name.ends_with("MultiRequest")
               ? std::optional(list({}))
               : std::nullopt;
  }
  const Value &First = Given.front().Given;
  if (Name.ends_with("MultiRequest"))
    return newArray(First.Op, 0, Null);
  if (Name == "RequestSet" || (Name == "Buffer" && Given.size() == 1))
    return First;
  if (Name == "isnull" && First.Is == Value::Request)
    return Value{compute(Operator::Equal, First.Op, Null), Value::Integer};
  if (Name == "Buffer" || Name == "UBuffer" || Name == "VBuffer") {
    const bool IsExplicit = Name == "Buffer" && Given.size() == 3 &&
                            isWordSized(First.Element) &&
                            isConstant(Given[2].Given);
    Value Result =
        wrap(dataOf(First), IsExplicit ? Given[1].Given.Op : Operand(), 0);
    if (IsExplicit)
      store(slot(Result.Op, DatatypeSlot), Given[2].Given.Op);
    if (Name == "VBuffer")
      for (auto [Index, Each] : enumerate(Given.drop_front().take_front(2)))
        store(slot(Result.Op, Counts + Index), dataOf(Each.Given));
    Result.IsCopy = First.IsCopy;
    return Result;
  }
  if (Name != "free")
    return std::nullopt;
  if (First.Is == Value::Window || First.Is == Value::Comm)
    return callMPI(First.Is == Value::Window ? "Win_free" : "Comm_free", Call,
                   Args);
  auto Free = [&](const Value &Request) {
    choose(
        compute(Operator::Equal, Request.Op, Null), [] { return Value(); },
        [&] {
          RoutineLowering(*this, *findRoutine("MPI_Request_free"), Call)
              .callOn(Request.Address, Unit.spelling(*Given[0].Source));
          return Value();
        });
  };
  if (First.Is == Value::Request && First.Address.Tag != Operand::Unknown)
    Free(First);
  else if (First.Is == Value::Array)
    count(Operand::number(0),
          compute(Operator::Subtract, lengthOf(First), Operand::number(1)), 1,
          [&](Operand Before) {
            Free(element(value(*Given[0].Source), Before));
          });
  else
    return callUnknown(Unit.unseen(Name, /*IsSilent=*/false), Args);
  return Value();
}
