"""Context editing: does a prediction follow an edited context while the target stays fixed?"""
