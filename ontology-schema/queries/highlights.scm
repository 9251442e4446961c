(keyword) @keyword
(comment) @comment

(declaration name: (name) @type)
(synonyms (name) @string)
(list (name) @string)
(value) @constant

(path (name) @variable)
(id) @constant
(regex) @string.regexp
[(star) (double_star)] @character.special

(preposition) @string
(case) @attribute

(text) @markup.quote
[">" ">>"] @punctuation.special
["/" "|" ":"] @punctuation.delimiter
"=" @operator
