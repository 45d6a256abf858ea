# The targets for the tools' readers.
