//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cycles.h"
#include "llvm/ADT/SCCIterator.h"

using namespace llvm;

namespace {

struct CallNode {
  SmallVector<const CallNode *, 0> Callees;
};

struct CallTraits {
  using NodeRef = const CallNode *;
  using ChildIteratorType = const NodeRef *;

  static NodeRef getEntryNode(NodeRef Entry) { return Entry; }
  // NOLINTBEGIN(readability-identifier-naming)
  static ChildIteratorType child_begin(NodeRef N) { return N->Callees.begin(); }
  static ChildIteratorType child_end(NodeRef N) { return N->Callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

} // namespace

std::vector<SmallVector<uint32_t, 1>>
mpitidy::findCycles(uint32_t NumFunctions,
                    function_ref<ArrayRef<uint32_t>(uint32_t)> CalleesOf) {
  // The last node calls all the others.
  std::vector<CallNode> Nodes(NumFunctions + 1);
  for (uint32_t Id = 0; Id != NumFunctions; ++Id) {
    Nodes.back().Callees.push_back(&Nodes[Id]);
    for (const uint32_t Callee : CalleesOf(Id))
      Nodes[Id].Callees.push_back(&Nodes[Callee]);
  }
  std::vector<SmallVector<uint32_t, 1>> Groups;
  for (auto It =
           scc_iterator<const CallNode *, CallTraits>::begin(&Nodes.back());
       !It.isAtEnd(); ++It) {
    Groups.emplace_back();
    for (const CallNode *Node : *It)
      Groups.back().push_back(Node - Nodes.data());
  }
  Groups.pop_back();
  return Groups;
}
