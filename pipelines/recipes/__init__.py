"""How everything that ships is made: `python -m onoma.pipelines.recipes NAME`."""
