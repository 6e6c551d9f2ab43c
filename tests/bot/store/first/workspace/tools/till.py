"""A till whose books are a text file in the workspace."""


def _book(context, line):
    with (context.folder / "books.txt").open("a") as books:
        books.write(f"{line}\n")


async def read_order(order):
    return {"total": "12.50"}


async def find_refund(order, context):
    return {"made": f"refund {order}" in (context.folder / "books.txt").read_text().splitlines()}


async def refund(order, amount, context):
    _book(context, f"refund {order}")
    return {}


async def wire(order, context):
    _book(context, f"wire {order}")
    raise ConnectionResetError
