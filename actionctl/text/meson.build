core_sources += files('branch.c', 'diagnostic.c', 'expression.c', 'items.c',
  'lexer.c', 'name_index.c', 'scan.c', 'statement.c')
