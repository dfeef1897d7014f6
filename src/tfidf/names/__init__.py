"""Find a book's people, places and things, and join the forms of each person's name.

There are two entry points. `kinds.classify_names` decides which strings are names, and of what
kind. `resolution.resolve_names` then decides which names belong to one person.

A *form* is one way to write a name: 林黛玉, 黛玉 and 林姑娘 are three forms. To *join* or *link*
forms is to count them as one term. A *near miss* is a form that may belong to a person, but that
we only suggest to the user.
"""
