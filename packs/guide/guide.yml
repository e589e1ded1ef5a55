entries: {}
