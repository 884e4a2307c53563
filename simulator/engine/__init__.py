"""What every trick-taking game needs, as steps over a block of hands."""
