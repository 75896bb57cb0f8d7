core_sources += files('branch.c', 'diagnostic.c', 'expression.c', 'items.c', 'lexer.c', 'scan.c')
core_sources += files('name_index.c')
