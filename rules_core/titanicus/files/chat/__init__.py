"""A force as text for a chat: `writer` makes it and `reader` takes it back.

Both follow the fields of `ForceFile`, so a new field needs no code here. Labels alone carry the structure, since chats
lose indentation.
"""
