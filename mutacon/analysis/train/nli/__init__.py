"""`task=nli`: does training on a release make a better checker than training without it?"""
