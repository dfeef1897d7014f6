"""Write answers for programs and for people. Nothing here knows of the command line.

- `destination` opens the file or stream for an answer.
- `overwriting` keeps the user's files safe.
- `formats` writes rows as TSV, CSV or JSON, and says how to add a format.
- `views` and `name_views` show rows in a terminal, with the parts in `terminal`.
- `pictures` draws clouds, networks and charts, and `report` writes the web page that shows them.
- `progress` shows a progress bar.
"""
