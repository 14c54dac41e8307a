//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Definitions.h"
#include "mpi-tidy/Support/Caps.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::julia;

/// Strips what is said of a name's type.
static const Node &bare(const Node &N) {
  return is_contained({"where", "::", "<:", "curly", "const"}, N.Kind)
             ? bare(N[0])
             : N;
}

static Parameter readParameter(const Node &N) {
  Parameter P{&N};
  for (; is_contained({"keyword", "=", "...", "macrocall"}, P.Target->Kind);
       P.Target = &(*P.Target)[P.Target->is("macrocall")]) {
    P.IsKeyword |= P.Target->is("keyword");
    P.IsRest |= P.Target->is("...");
    if (P.Target->is("="))
      P.Default = &(*P.Target)[1];
  }
  if (P.Target->is("::")) {
    P.Type = &P.Target->last();
    P.Target = &(*P.Target)[P.Target->Kids.size() == 2 ? 0 : 1];
  }
  return P;
}

Method::Method(const Node &Definition, const Module &Home)
    : Definition(Definition), Home(Home) {
  const Node &Signature = bare(Definition[0]);
  const bool IsNamed = Signature.is("call");
  Name = &Signature[IsNamed ? 0 : Signature.Kids.size()];
  if (Name->is("curly"))
    Name = &bare(*Name);
  for (const Node &Each : Signature.from(IsNamed))
    Parameters.push_back(readParameter(Each));
}

std::vector<StringRef> julia::fieldsOf(const Node &Struct) {
  std::vector<StringRef> Names;
  for (const Node &Each : Struct.last().Kids)
    if (const Node &Name = bare(Each.is("=") ? Each[0] : Each); Name.is("name"))
      Names.emplace_back(Name.Text);
  return Names;
}

void julia::forEachName(const Node &Target,
                        function_ref<void(const Node &)> Visit) {
  if (Target.is("name"))
    Visit(Target);
  else if (Target.is("::") || Target.is("=") || Target.is("op="))
    forEachName(Target[0], Visit);
  else if (is_contained({"tuple", "keyword", "...", "outer"}, Target.Kind))
    for (const Node &Each : Target.Kids)
      forEachName(Each, Visit);
}

bool julia::isScope(const Node &N) {
  // A let that defines global functions serves to give them variables.
  if (N.is("let"))
    return none_of(N[1].Kids,
                   [](const Node &Each) { return Each.is("global"); });
  return is_contained(
      {"function", "macro", "for", "while", "generator", "quote"}, N.Kind);
}

/// The file that the argument of include names, if it takes no run to tell.
static std::optional<std::string> pathIn(const Node &N) {
  if (N.is("string") && N.Kids.size() == 1 && N[0].is("String"))
    return N[0].spelling().str();
  if (N.is("macrocall") && N[0].isName("@__DIR__"))
    return ".";
  if (!N.is("call") || !N[0].isName("joinpath"))
    return std::nullopt;
  SmallString<128> Path;
  for (const Node &Part : N.from(1)) {
    const std::optional<std::string> Text = pathIn(Part);
    if (!Text)
      return std::nullopt;
    sys::path::append(Path, *Text);
  }
  return Path.str().str();
}

Definitions::Definitions(const SourceFile &Root, const Parser &Trees,
                         Reader Read)
    : Trees(Trees) {
  collectFile(Root, Modules.front(), Read);
  // A method may be for a function that its module has only imported.
  for (const Method &M : Methods) {
    Meaning Owner;
    if (const auto It = M.Home.Imports.find(M.Name->Text);
        It != M.Home.Imports.end() && It->second.second)
      Owner = member(follow(*It->second.first, M.Home, 0), M.Name->Text, 0);
    else if (It != M.Home.Imports.end())
      Owner = follow(*It->second.first, M.Home, 0);
    else if (M.Name->is("."))
      Owner = resolve(*M.Name, M.Home);
    if (Owner.Own)
      const_cast<Entity *>(Owner.Own)->Methods.push_back(&M);
    else if (!Owner.Foreign.empty())
      Extensions[Owner.Foreign].push_back(&M);
  }
}

void Definitions::collectFile(const SourceFile &File, Module &In, Reader Read) {
  Files.insert(File.Path);
  collect(File.Tree, In, Read);
  File.Tree.walk([&](const Node &N) {
    Initializes |= N.isName("Init") || N.isName("Init_thread");
    return true;
  });
}

static Entity &entity(StringRef Name, Module &In) {
  Entity &E = In.Entities[Name];
  E.Home = &In;
  return E;
}

void Definitions::addMethod(const Node &N, Module &In) {
  const Method &M = Methods.emplace_back(N, In);
  MethodAt[&N] = &M;
  if (M.Name->is("name") && !In.Imports.contains(M.Name->Text))
    entity(M.Name->Text, In).Methods.push_back(&M);
}

void Definitions::collectStruct(const Node &N, Module &In) {
  entity(bare(N[0]).Text, In).Struct = &N;
  for (const StringRef Name : fieldsOf(N))
    ++Fields[Name];
  for (const Node &Each : N.last().Kids) {
    if (Each.is("function")) {
      addMethod(Each, In);
      Methods.back().Constructs = &N;
    }
  }
}

void Definitions::collectImports(const Node &N, Module &In) {
  auto Bind = [&](const Node &Given, const Node *Source) {
    const Node &Path = Given.is("as") ? Given[0] : Given;
    In.Imports[Given.last().Text] =
        Source ? std::pair(Source, &Path.last())
               : std::pair(&Path, static_cast<const Node *>(nullptr));
  };
  for (const Node &Each : N.Kids) {
    if (Each.is(":")) {
      for (const Node &Name : Each.from(1))
        Bind(Name, &Each[0]);
      continue;
    }
    Bind(Each, nullptr);
    if (N.is("using"))
      In.Used.push_back(&Each);
  }
}

void Definitions::collect(const Node &N, Module &In, Reader Read) {
  if (N.is("module")) {
    Module &Inner = Modules.emplace_back();
    Inner.Parent = &In;
    ModuleAt[&N] = entity(N[0].Text, In).Submodule =
        entity(N[0].Text, Inner).Submodule = &Inner;
    collect(N[1], Inner, Read);
  } else if (N.is("using") || N.is("import")) {
    collectImports(N, In);
  } else if (N.is("export")) {
    for (const Node &Name : N.Kids)
      In.Exports.insert(Name.Text);
  } else if (N.is("struct") || isScope(N)) {
    if (N.is("struct"))
      collectStruct(N, In);
    else if (N.is("macro"))
      entity("@" + N[0][0].Text, In).Macro = &N;
    else if (N.is("function") && bare(N[0]).is("call"))
      addMethod(N, In);
    else if (N.is("function") && N[0].is("name"))
      entity(N[0].Text, In);
    N.walk([&](const Node &Inner) {
      if (Inner.is("global"))
        for (const Node &Each : Inner.Kids)
          forEachName(Each, [&](const Node &Name) {
            entity(Name.Text, In).Assignments += 2;
          });
      if (Inner.is("function") || Inner.is("macro"))
        Inner.walk([&](const Node &Name) {
          Shared.insert(Name.Text);
          return true;
        });
      return true;
    });
  } else if (N.is("call") && N[0].isName("include")) {
    const std::optional<std::string> Name =
        N.Kids.size() == 2 ? pathIn(N[1]) : std::nullopt;
    const std::string Path =
        absolutePath(Name.value_or(""), sys::path::parent_path(N.File->Path));
    const SourceFile *File =
        Name && !Files.contains(Path) ? Read(Path) : nullptr;
    if (File)
      collectFile(*(Included[&N] = File), In, Read);
    else
      Unresolved.push_back(&N);
  } else if (N.is("macrocall") && N[0].isName("@eval")) {
    Unresolved.push_back(&N);
  } else {
    if (N.is("=") || N.is("op="))
      forEachName(N, [&](const Node &Name) {
        Entity &E = entity(Name.Text, In);
        E.Value = ++E.Assignments == 1 && &Name == &N[0] && N.is("=") ? &N[1]
                                                                      : nullptr;
      });
    // Among arguments, an equals sign marks a keyword.
    const bool HasKeywords =
        is_contained({"call", "dotcall", "tuple", "keyword"}, N.Kind);
    for (const Node &Kid : N.Kids)
      collect(HasKeywords && Kid.is("=") ? Kid[1] : Kid, In, Read);
  }
}

Meaning Definitions::member(const Meaning &Outer, StringRef Name,
                            unsigned Depth) const {
  if (Outer.Own && Outer.Own->Submodule)
    return find(Name, *Outer.Own->Submodule, Depth + 1);
  // Each module has its own name in it.
  if (Outer.Foreign == Name)
    return Outer;
  return {nullptr,
          Outer.Foreign.empty() ? "" : Outer.Foreign + "." + Name.str()};
}

Meaning Definitions::follow(const Node &Path, const Module &In,
                            unsigned Depth) const {
  const Module *Start = &In;
  const size_t Dots = count_if(Path.Kids, [](const Node &Part) {
    return Part.Text == "." || Part.is(".");
  });
  for (size_t Up = 1; Up < Dots && Start->Parent; ++Up)
    Start = Start->Parent;
  // A package names itself without dots.
  if (!Dots)
    Start = &Modules.front();
  const StringRef First = Path[Dots].Text;
  const auto It = Start->Entities.find(First);
  Meaning Found{nullptr, First.str()};
  if (It != Start->Entities.end() && It->second.Submodule)
    Found = {&It->second};
  else if (Dots)
    Found = find(First, *Start, Depth + 1);
  for (const Node &Part : Path.from(Dots + 1))
    Found = member(Found, Part.Text, Depth);
  return Found;
}

Meaning Definitions::find(StringRef Name, const Module &In,
                          unsigned Depth) const {
  if (Depth > caps::MaxImportDepth)
    return {};
  if (const auto It = In.Entities.find(Name); It != In.Entities.end())
    return {&It->second};
  if (const auto It = In.Imports.find(Name); It != In.Imports.end()) {
    const auto [Path, Inner] = It->second;
    return Inner ? member(follow(*Path, In, Depth), Inner->Text, Depth)
                 : follow(*Path, In, Depth);
  }
  if (Name == "Base")
    return {nullptr, "Base"};
  if (Trees.isInBase(Name))
    return {nullptr, ("Base." + Name).str()};
  for (const Node *Path : In.Used)
    if (const Meaning Used = Depth < 2 ? follow(*Path, In, Depth) : Meaning();
        Used.Own && Used.Own->Submodule &&
        Used.Own->Submodule->Exports.contains(Name))
      return member(Used, Name, Depth);
  // A file that is checked without the one that includes it.
  return {nullptr, Name == "MPI" ? "MPI" : ""};
}

Meaning Definitions::resolve(const Node &N, const Module &In) const {
  if (N.is(".") && N[1].is("name"))
    return member(resolve(N[0], In), N[1].Text, 0);
  return N.is("name") ? find(N.Text, In, 0) : Meaning();
}
