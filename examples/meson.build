subdir('first')
subdir('physics')
subdir('moves')
subdir('language')
subdir('scenarios')
subdir('fort')
if with_stage
  subdir('coins')
  subdir('level')
  subdir('potter')
  subdir('rollback')
endif
if with_tool
  subdir('characters')
  subdir('first-moves')
endif
