" For machines with no C compiler, where the tree-sitter parser can't be built.
if exists('b:current_syntax')
  finish
endif

syntax match ontolensKeyword /^\s*\zs[a-z][a-z-]*\ze\(\s\|$\)/
syntax match ontolensOperator /[=|*]/
syntax region ontolensQuoted start=/"/ skip=/\\./ end=/"/ oneline
syntax match ontolensComment /#.*/
syntax match ontolensSample /^\s*>.*/ contains=ontolensMarker
syntax match ontolensMarker /^\s*>>\=/ contained

highlight default link ontolensKeyword Keyword
highlight default link ontolensOperator Operator
highlight default link ontolensQuoted String
highlight default link ontolensComment Comment
highlight default link ontolensMarker Special

let b:current_syntax = 'ontolens'
