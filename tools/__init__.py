"""Tools: their contracts, the executor that enforces them, and the connectors that reach real systems.

A tool's `spec` is compiled to a `contract`, and the `executor` makes `calls` by it.

`files` and `language` hold what contracts share with flows: YAML that remembers its lines, and the expressions
and templates written in it. A workspace's own Python needs only the names below.
"""

from sayso.tools.calls import Code, Context, Partial, ToolError

__all__ = ["Code", "Context", "Partial", "ToolError"]
