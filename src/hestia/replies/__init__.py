"""Put results and questions into words, from one phrase file for each language."""
