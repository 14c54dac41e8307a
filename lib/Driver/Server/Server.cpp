//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Server/Server.h"
#include "Output/Places.h"
#include "Server/Marks.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LSP/Transport.h"
#include "llvm/Support/Signals.h"
#include <condition_variable>
#include <thread>

using namespace llvm;
using namespace mpitidy;

namespace mpitidy {

/// What we need of the request "initialize".
struct StartParams {
  std::optional<lsp::URIForFile> Root;
};

static bool fromJSON(const json::Value &Given, StartParams &Params,
                     json::Path Where) {
  json::ObjectMapper Fields(Given, Where);
  return Fields && Fields.mapOptional("rootUri", Params.Root);
}

} // namespace mpitidy

namespace {

/// The messages are handled on one thread, and the checks run on another.
class Server {
public:
  Server(const Invocation &Request, lsp::MessageHandler &Messages);

  /// Never returns.
  void work();
  bool wasShutDown() const { return IsShutDown; }

private:
  void initialize(const StartParams &Params, lsp::Callback<json::Value> Reply);
  void shutdown(const lsp::NoParams &, lsp::Callback<std::nullptr_t> Reply);
  void open(const lsp::DidOpenTextDocumentParams &Params);
  void change(const lsp::DidChangeTextDocumentParams &Params);
  void close(const lsp::DidCloseTextDocumentParams &Params);
  void save(const lsp::NoParams &);
  void offerFixes(const lsp::CodeActionParams &Params,
                  lsp::Callback<json::Value> Reply);
  void update(function_ref<void()> Change);
  void publish(const Survey &Result, Documents Texts);

  Workspace Project;
  lsp::OutgoingNotification<json::Value> SendDiagnostics, SendMessage;
  bool IsShutDown = false;
  std::set<std::string> Complaints;

  /// Guards all below.
  std::mutex Mutex;
  std::condition_variable Wake;
  bool IsDue = false;
  std::string Root;
  /// As they are, and as they were for the last check.
  Documents Open, Checked;
  Marks Shown;
};

} // namespace

Server::Server(const Invocation &Request, lsp::MessageHandler &Messages)
    : Project(Request),
      SendDiagnostics(Messages.outgoingNotification<json::Value>(
          "textDocument/publishDiagnostics")),
      SendMessage(
          Messages.outgoingNotification<json::Value>("window/showMessage")) {
  Messages.method("initialize", this, &Server::initialize);
  Messages.method("shutdown", this, &Server::shutdown);
  Messages.method("textDocument/codeAction", this, &Server::offerFixes);
  Messages.notification("textDocument/didOpen", this, &Server::open);
  Messages.notification("textDocument/didChange", this, &Server::change);
  Messages.notification("textDocument/didClose", this, &Server::close);
  Messages.notification("textDocument/didSave", this, &Server::save);
}

void Server::initialize(const StartParams &Params,
                        lsp::Callback<json::Value> Reply) {
  // The paths in our flags are relative to the project.
  if (Params.Root && !sys::fs::set_current_path(Params.Root->file())) {
    const std::scoped_lock Lock(Mutex);
    Root = Params.Root->file();
  }
  Reply(json::Object{
      {"serverInfo",
       json::Object{{"name", "mpi-tidy"}, {"version", MPI_TIDY_VERSION}}},
      {"capabilities",
       json::Object{
           {"textDocumentSync",
            json::Object{{"openClose", true},
                         {"change", int(lsp::TextDocumentSyncKind::Full)},
                         {"save", true}}},
           {"codeActionProvider", true}}}});
}

void Server::shutdown(const lsp::NoParams &,
                      lsp::Callback<std::nullptr_t> Reply) {
  IsShutDown = true;
  Reply(nullptr);
}

/// Whatever comes during a check is seen to by one more.
void Server::update(function_ref<void()> Change) {
  const std::scoped_lock Lock(Mutex);
  Change();
  IsDue = true;
  Wake.notify_one();
}

void Server::open(const lsp::DidOpenTextDocumentParams &Params) {
  update([&] {
    Open[Params.textDocument.uri.file().str()] = Params.textDocument.text;
  });
}

void Server::change(const lsp::DidChangeTextDocumentParams &Params) {
  const std::scoped_lock Lock(Mutex);
  if (!Params.contentChanges.empty())
    Open[Params.textDocument.uri.file().str()] =
        Params.contentChanges.back().text;
}

void Server::close(const lsp::DidCloseTextDocumentParams &Params) {
  update([&] { Open.erase(Params.textDocument.uri.file().str()); });
}

void Server::save(const lsp::NoParams &) {
  update([] {});
}

void Server::offerFixes(const lsp::CodeActionParams &Params,
                        lsp::Callback<json::Value> Reply) {
  const std::string Path = Params.textDocument.uri.file().str();
  json::Array Actions;
  const std::scoped_lock Lock(Mutex);
  // After an edit, the places of the fixes are no longer known.
  if (const auto It = Shown.find(Path); It != Shown.end() && Open == Checked)
    for (const Mark &Each : It->second)
      if (Params.range.start.line <= Each.Line &&
          Each.Line <= Params.range.end.line)
        for (const lsp::CodeAction &Action : Each.Actions)
          Actions.push_back(Action);
  Reply(std::move(Actions));
}

void Server::publish(const Survey &Result, Documents Texts) {
  for (const std::string &Text : Result.Complaints)
    if (!Complaints.count(Text))
      SendMessage(
          json::Object{{"type", 2}, {"message", asUTF8("mpi-tidy: " + Text)}});
  Complaints = Result.Complaints;

  Marks New = markFindings(Result, Texts);
  std::map<std::string, json::Array> Lists;
  for (const std::string &Path : make_first_range(Texts))
    Lists[Path];
  for (const auto &[Path, List] : New)
    for (const Mark &Each : List)
      Lists[Path].push_back(Each.Shown);
  {
    const std::scoped_lock Lock(Mutex);
    for (const std::string &Path : make_first_range(Shown))
      Lists[Path];
    Shown = std::move(New);
    Checked = std::move(Texts);
  }
  for (auto &[Path, List] : Lists)
    SendDiagnostics(json::Object{{"uri", uriOf(Path).uri().str()},
                                 {"diagnostics", std::move(List)}});
}

void Server::work() {
  while (true) {
    std::unique_lock Lock(Mutex);
    Wake.wait(Lock, [this] { return IsDue; });
    IsDue = false;
    const std::string Folder = Root;
    const Documents Texts = Open;
    Lock.unlock();
    publish(Project.check(Folder, Texts), Texts);
  }
}

Expected<ExitStatus> mpitidy::serve(const Invocation &Request) {
  if (Request.Fix || Request.WriteBaseline || Request.ExportFixes ||
      Request.Output != Format::Text)
    return createStringError("the server writes no report, fixes or baseline");
  lsp::JSONTransport Transport(stdin, outs());
  lsp::MessageHandler Messages(Transport);
  Server S(Request, Messages);
  std::thread([&S] { S.work(); }).detach();
  const bool IsClean = !errorToBool(Transport.run(Messages)) && S.wasShutDown();
  // A check that is under way may take minutes, and nobody waits for it.
  sys::RunInterruptHandlers();
  _Exit(IsClean ? 0 : 1);
}
