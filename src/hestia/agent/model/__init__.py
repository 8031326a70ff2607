"""The half of a turn that needs a model: the prompt, the tool loop, and the checks on both."""
