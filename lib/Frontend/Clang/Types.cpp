//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The types of buffers, and the tables of virtual functions.
///
//===----------------------------------------------------------------------===//

#include "ModuleBuilder.h"
#include "mpi-tidy/Support/Caps.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace mpitidy;
using ir::Operand;

std::optional<Owner> mpitidy::asOwner(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->getIdentifier() || !isStandard(*Class))
    return std::nullopt;
  return findOwner(Class->getName());
}

QualType mpitidy::templateArgument(QualType Type, unsigned Index) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type->getAsCXXRecordDecl());
  if (!Class || Index >= Class->getTemplateArgs().size() ||
      Class->getTemplateArgs()[Index].getKind() != TemplateArgument::Type)
    return {};
  return Class->getTemplateArgs()[Index].getAsType();
}

bool mpitidy::hasPrimaryBase(QualType Derived, QualType Base) {
  const CXXRecordDecl *Class = Derived->getAsCXXRecordDecl();
  const CXXRecordDecl *Part = Base->getAsCXXRecordDecl();
  return Class && Part && Class->hasDefinition() && Part->hasDefinition() &&
         Part->isDynamicClass() && !virtualMethods(*Class).empty();
}

static ir::Type::Kind classify(QualType Type) {
  if (Type->isBooleanType())
    return ir::Type::Boolean;
  if (Type->isCharType() || Type->isStdByteType())
    return ir::Type::Character;
  if (Type->isEnumeralType() || Type->isAnyCharacterType())
    return ir::Type::Integer;
  if (Type->isIntegerType())
    return Type->isSignedIntegerType() ? ir::Type::Signed : ir::Type::Unsigned;
  if (Type->isRealFloatingType())
    return ir::Type::Floating;
  if (Type->isPointerType())
    return ir::Type::Pointer;
  if (asOwner(Type) == Owner::View)
    return ir::Type::View;
  return asOwner(Type) ? ir::Type::Container : ir::Type::Opaque;
}

bool ModuleBuilder::addMembers(const RecordDecl &Record, ir::Type &T) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  if (Record.isUnion() || Record.isInvalidDecl() ||
      Record.hasFlexibleArrayMember() || (Class && Class->isDynamicClass()))
    return false;
  const ASTRecordLayout &Layout = AST.getASTRecordLayout(&Record);
  if (Class)
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (const CXXRecordDecl *Part = Base.getType()->getAsCXXRecordDecl();
          !Part->isEmpty())
        T.Members.push_back({Layout.getBaseClassOffset(Part).getQuantity(),
                             type(Base.getType()), 1});
  for (const FieldDecl *Field : Record.fields()) {
    const int64_t Element = sizeOf(AST.getBaseElementType(Field->getType()));
    if (Field->isBitField() || !Element || T.Members.size() == caps::MaxMembers)
      return false;
    T.Members.push_back(
        {int64_t(AST.getFieldOffset(Field) / AST.getCharWidth()),
         type(Field->getType()), sizeOf(Field->getType()) / Element});
  }
  return true;
}

ir::TypeId ModuleBuilder::type(QualType Type) {
  Type = AST.getBaseElementType(Type).getUnqualifiedType();
  // A container's name for its elements says nothing to the user.
  const auto *Alias = Type->getAs<TypedefType>();
  if (!Alias || Alias->getDecl()->getDeclContext()->isRecord())
    Type = Type.getCanonicalType().getUnqualifiedType();
  if (const ir::TypeId Known = Types.lookup(Type))
    return Known;

  PrintingPolicy Policy(AST.getLangOpts());
  Policy.Bool = AST.getLangOpts().CPlusPlus;
  Policy.AnonymousTagLocations = false;
  ir::Type T;
  T.Name = text(Type.getAsString(Policy));
  T.PlainName =
      text(Type.getCanonicalType().getUnqualifiedType().getAsString(Policy));
  T.Size = sizeOf(Type);
  T.Tag = T.Size ? classify(Type) : ir::Type::Opaque;
  if (const auto *Complex = Type->getAs<ComplexType>()) {
    T.Tag = ir::Type::Record;
    T.Members.push_back({0, type(Complex->getElementType()), 2});
  } else if (Type->isPointerType() &&
             Type->getPointeeType()->isArithmeticType()) {
    T.Members.push_back({0, type(Type->getPointeeType()), 1});
  } else if (T.Size && T.Tag == ir::Type::Opaque && Type->isRecordType() &&
             addMembers(*Type->getAsRecordDecl(), T)) {
    T.Tag = ir::Type::Record;
  }
  M.Types.push_back(std::move(T));
  return Types[Type] = M.Types.size() - 1;
}

int64_t ModuleBuilder::virtualSlot(const CXXMethodDecl &Method) {
  if (isa<CXXDestructorDecl>(Method))
    return 0;
  const CXXMethodDecl *First = &Method;
  while (First->size_overridden_methods())
    First = *First->begin_overridden_methods();
  // A table takes no room between its entries. Counting the methods would load
  // all of a precompiled class.
  const ir::FieldId Id = field(*First);
  return pointerSize() * (1 + (llvm::xxh3_64bits(M.Fields[Id].Symbol) >> 24));
}

Operand ModuleBuilder::virtualTable(const CXXRecordDecl &Class) {
  if (auto It = Globals.find(&Class); It != Globals.end())
    return It->second;
  const SmallVector<const CXXMethodDecl *> Methods = virtualMethods(Class);
  if (llvm::none_of(Methods, [&](const CXXMethodDecl *Method) {
        return mayReachMPI(*Method);
      }))
    return Globals[&Class] = {};

  const Operand Next{Operand::Global, int64_t(M.Globals.size())};
  if (const std::optional<Operand> Known = recall(Class, Next))
    return Globals[&Class] = *Known;

  ir::Global Table;
  Table.Name = text(Class.getNameAsString());
  Table.IsConstant = Table.HasKnownStart = true;
  // Overriders come later, and overwrite.
  for (const CXXMethodDecl *Method : Methods)
    Table.Elements.push_back(
        {virtualSlot(*Method), pointerSize(), function(*Method)});
  M.Globals.push_back(std::move(Table));
  return Globals[&Class] = Next;
}
