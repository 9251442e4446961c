if exists('b:current_syntax')
  finish
endif

syntax match oboId /\<\a\w*:\w[[:alnum:]_.-]*/
syntax match oboUrl ,\<https\=://[^] \t]*,
syntax keyword oboConstant EXACT BROAD NARROW RELATED true false
syntax match oboEscape /\\./
syntax region oboQuoted start=/"/ skip=/\\./ end=/"/ oneline
syntax match oboComment /!.*/
syntax match oboStanza /^\s*\[\w\+\]/
syntax match oboTag /^\s*[[:alnum:]_-]\+:/

highlight default link oboId Identifier
highlight default link oboUrl Identifier
highlight default link oboConstant Special
highlight default link oboQuoted String
highlight default link oboComment Comment
highlight default link oboStanza Title
highlight default link oboTag Keyword

let b:current_syntax = 'obo'
