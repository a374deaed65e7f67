"""Strategy cards for any pay table.

A line describes held cards alone, so it is a set of `holds`. `vocabulary` lists the lines that can
be put into words, and `losses` works out what each hold gives up against best play in each deal.
`search` picks and ranks lines to make that loss small, at the `length` wanted. `layout` arranges
them for a reader, and follows them over every deal of the `section` for their exact return. `card`
runs these steps once for each number of wild cards.
"""
