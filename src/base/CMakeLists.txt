target_sources(wits PRIVATE
  buffer.c
  diagnostic.c
  encoding.c
  hash.c
  memory.c
  names.c
  region.c
  runtime.c
  source.c
  text.c
)
