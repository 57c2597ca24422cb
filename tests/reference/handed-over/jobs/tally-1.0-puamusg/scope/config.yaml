{
    "config": {
        "build_stage:": [
            "/apps/build/tally-1.0-puamusg.d9e40e/stage"
        ],
        "source_cache": "/apps/build/tally-1.0-puamusg.d9e40e/cache"
    }
}
