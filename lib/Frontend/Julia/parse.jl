# Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#
# Prints syntax trees in the form that Syntax.h describes, whatever the version
# of Julia. It loads no package, and runs none of the code that it reads.
#
# Each source on standard input follows a line with its size in bytes. The first
# line of the output lists the names in Base, and each further one is a tree.

VERSION >= v"1.10" || error("mpi-tidy needs Julia 1.10 or later")
const JS = Base.JuliaSyntax

struct Node
    kind::String
    from::Int
    to::Int
    text::String
    kids::Vector{Node}
end

like(n::Node, kind::String, kids::Vector{Node}, text::String="") = Node(kind, n.from, n.to, text, kids)
name(n::Node, text::String) = like(n, "name", Node[], text)
issignature(n::Node) = n.kind == "call" || (n.kind in ("where", "::") && issignature(n.kids[1]))

function leaf(n::Node, @nospecialize(value))
    value isa Symbol && return name(n, String(value))
    n.kind in ("true", "false") && return like(n, "int", Node[], n.kind == "true" ? "1" : "0")
    value isa Union{Bool,Int64,UInt8,UInt16,UInt32} && return like(n, "int", Node[], string(Int64(value)))
    n.kind == "Float" ? like(n, "float", Node[]) : n
end

# Puts the callee first, a do block next, and keywords among the other arguments.
function call(n::Node, kids::Vector{Node})
    flat = Node[]
    for kid in kids
        if kid.kind == "parameters"
            for keyword in kid.kids
                push!(flat, like(keyword, "keyword", Node[keyword]))
            end
        elseif kid.kind == "do"
            insert!(flat, 2, like(kid, "function", kid.kids))
        else
            push!(flat, kid)
        end
    end
    like(n, n.kind, flat)
end

function iteration(n::Node)
    n.kind == "filter" && return like(n, "filter", Node[iteration(n.kids[1]), n.kids[2]])
    like(n, "iteration", n.kind in ("iteration", "cartesian_iterator") ? n.kids : Node[n])
end

function simplify(source::JS.SyntaxNode)::Node
    kind = string(JS.kind(source))::String
    kids = Node[]
    children = JS.children(source)
    if children isa Vector{JS.SyntaxNode}
        for child in children
            push!(kids, simplify(child))
        end
    end
    n = Node(kind, JS.first_byte(source) - 1, JS.last_byte(source), "", kids)
    children isa Vector{JS.SyntaxNode} || return leaf(n, source.val)
    if kind == "call" || kind == "dotcall"
        if JS.is_infix_op_call(source) || JS.is_postfix_op_call(source)
            kids[1], kids[2] = kids[2], kids[1]
        end
        return call(n, kids)
    end
    kind in ("macrocall", "tuple") && return call(n, kids)
    kind == "do" && length(kids) == 3 &&
        return call(like(n, kids[1].kind, kids), push!(kids[1].kids, like(n, "do", kids[2:3])))
    kind == "juxtapose" && return like(n, "call", pushfirst!(kids, name(n, "*")))
    kind == "doc" && return kids[end]
    kind == "toplevel" && return like(n, "block", kids)
    kind in ("elseif", "?") && return like(n, "if", kids)
    kind == "->" && return like(n, "function", Node[kids[1].kind in ("tuple", "where") ? kids[1] : like(kids[1], "tuple", kids[1:1]), kids[2]])
    kind == "quote" && length(kids) == 1 && kids[1].kind == "name" && return like(n, "symbol", Node[], kids[1].text)
    kind == "." && length(kids) == 2 && kids[2].kind == "symbol" && return like(n, ".", Node[kids[1], name(kids[2], kids[2].text)])
    kind == "for" && return like(n, "for", Node[iteration(kids[1]), kids[2]])
    kind == "generator" && return like(n, kind, Node[i == 1 ? kids[1] : iteration(kids[i]) for i in eachindex(kids)])
    if endswith(kind, "=")
        JS.is_dotted(source) && return like(n, ".=", Node[kids[1], kids[end]])
        kind == "=" && issignature(kids[1]) && return like(n, "function", kids)
        kind in ("=", "op=") || return like(n, "op=", Node[kids[1], name(n, kind[1:end-1]), kids[2]])
    end
    n
end

function quoted(out::IO, text::String)
    write(out, '"')
    for c in text
        c in ('"', '\\') && write(out, '\\')
        write(out, isvalid(c) && c >= ' ' ? c : '?')
    end
    write(out, '"')
end

function show_tree(out::IO, n::Node)
    write(out, '[')
    quoted(out, n.kind)
    write(out, ',', string(n.from), ',', string(n.to), ',')
    quoted(out, n.text)
    for kid in n.kids
        write(out, ',')
        show_tree(out, kid)
    end
    write(out, ']')
end

function tree(text::String)
    try
        simplify(JS.parseall(JS.SyntaxNode, text; ignore_warnings=true))
    catch problem
        problem isa JS.ParseError || return Node("error", 0, 0, "Julia cannot parse this file: $(nameof(typeof(problem)))", Node[])
        cause = problem.diagnostics[findfirst(d -> d.level == :error, problem.diagnostics)]
        Node("error", cause.first_byte - 1, cause.last_byte, cause.message, Node[])
    end
end

function main()
    for each in [names(Base); names(Core)]
        write(stdout, String(each), ' ')
    end
    println()
    while !eof(stdin)
        out = IOBuffer()
        show_tree(out, tree(String(read(stdin, parse(Int, readline(stdin))))))
        write(stdout, take!(out), '\n')
    end
end

main()
