"""The pipeline's stages. From mutate to score, each is one shard in and one shard out."""
