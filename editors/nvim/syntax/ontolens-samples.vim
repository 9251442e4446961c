" Not tree-sitter: the grammar sees one line at a time, so it would take a pasted line for a statement. The server
" colours the words of the samples.
if exists('b:current_syntax')
  finish
endif

syntax match ontolensComment /^\s*#.*/
syntax region ontolensSample matchgroup=ontolensMarker start=/^\s*>>\=/ end=/$/
      \ nextgroup=ontolensExpectation skipempty
syntax match ontolensExpectation /^\s\+[^> \t].*/ contained contains=ontolensLabel,ontolensNote
      \ nextgroup=ontolensExpectation skipempty
syntax match ontolensLabel /[^#": \t][^#":]*:\ze\s/ contained
syntax match ontolensNote /#[^"]*$/ contained

highlight default link ontolensComment Comment
highlight default link ontolensNote Comment
highlight default link ontolensMarker Special
highlight default link ontolensExpectation Identifier
highlight default link ontolensLabel Label

let b:current_syntax = 'ontolens-samples'
