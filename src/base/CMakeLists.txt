target_sources(wits PRIVATE
  arctangent.c
  bignum.c
  buffer.c
  diagnostic.c
  encoding.c
  exponential.c
  hash.c
  memory.c
  names.c
  number_format.c
  number_parse.c
  region.c
  runtime.c
  source.c
  text.c
  trigonometry.c
)
