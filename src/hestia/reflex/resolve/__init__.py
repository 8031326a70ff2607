"""Turn a `Target` into entities, or find that only the speaker can say which are meant."""
