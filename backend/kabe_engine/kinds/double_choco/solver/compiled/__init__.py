"""The inner loops of the local search and the cell search, which mypyc compiles when Kabe is installed.

They are plain Python too, but far slower as such. They import nothing else of Kabe's, so that they compile
alone.
"""
