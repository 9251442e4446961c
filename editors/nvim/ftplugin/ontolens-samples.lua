local buffer = require('ontolens.buffer')
buffer.set_options(buffer.outline_options)
