"""Count the terms of a book, and cache the counts. Scoring them is the job of `analysis`.

Start with `corpus`, through which later stages get a book's sections, text and counts. `opening`
gives the corpus of one book or of a `library`. When the `cache` lacks the counts,
`build.count_book` makes them, as the table in `counts`. `refresh` rebuilds many books' caches.
"""
