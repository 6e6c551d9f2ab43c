class Inbox(list):
    """A Host for an adapter on its own: the list of what it accepted. `before` stands for the write to disk."""

    shared = False

    def __init__(self):
        self.before = None
        self.notes, self.troubles, self.warnings = {}, {}, []

    async def keep(self, lease, work, sends=False):
        await work()

    holding = keep

    async def confirm(self, lease):
        pass

    async def accept(self, inbound):
        if self.before:
            await self.before()
        self.append(inbound)

    async def remember(self, key, value, seconds=None):
        self.notes[key] = value

    async def recall(self, key):
        return self.notes.get(key)

    def warn(self, event, cause):
        self.warnings.append((event, cause))

    def health(self, transport, trouble):
        self.troubles[transport] = trouble
