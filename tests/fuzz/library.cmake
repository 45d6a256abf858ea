# The targets for the library's readers.
