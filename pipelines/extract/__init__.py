"""The main job: archives in, tables out, doing only what earlier runs have not done.

graph.py is the job. run.py runs it on this machine, and remote.py submits it elsewhere.
"""
