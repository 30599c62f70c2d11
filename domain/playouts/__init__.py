"""A fight played to its end by plain policies, which send ordinary commands to `decide`."""
