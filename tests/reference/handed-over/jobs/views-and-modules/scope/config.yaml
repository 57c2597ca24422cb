{
    "config": {
    }
}
