"""JupyterHub settings that give each learner their own copy of the course."""

c = get_config()  # noqa: F821  (JupyterHub provides it)

# This runs as the learner at each start. It copies only the lessons they lack.
start = 'course copy "$HOME/my-lessons" && exec jupyterhub-singleuser "$@"'
c.Spawner.cmd = ["sh", "-c", start, "sh"]
c.Spawner.notebook_dir = "~/my-lessons"
c.Spawner.default_url = "/lab/tree/00_start_here.ipynb"
# With many learners on one machine, more threads each would only compete.
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1"}
