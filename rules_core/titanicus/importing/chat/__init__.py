"""A force as text for a chat: `writing` makes it and `reading` takes it back.

Both follow the sheets' own fields, so a new field needs no code here. Labels alone carry the structure, since chats
lose indentation.
"""
