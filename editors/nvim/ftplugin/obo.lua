require('ontolens.buffer').set_options({ commentstring = '! %s', comments = ':!' })
