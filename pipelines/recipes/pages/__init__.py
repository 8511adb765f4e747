"""How the page classifier is made: `python -m onoma.pipelines.recipes pages --data D`."""
