{
    "mirrors": {
        "cairn-sources": {
            "binary": false,
            "url": "file:///apps/build/tally-1.0-puamusg.d9e40e/mirror"
        }
    }
}
