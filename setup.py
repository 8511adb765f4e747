"""Installs each source folder under the `onoma` namespace; pyproject.toml holds the rest."""

from setuptools import find_namespace_packages, setup

FOLDERS = ["common", "models", "archives", "tables", "transforms", "pipelines", "apps"]

# Setuptools wants a folder that holds only data, such as models/shipped, listed as a package too.
PACKAGES = find_namespace_packages(
    include=[*FOLDERS, *(f"{folder}.*" for folder in FOLDERS)], exclude=["*.__pycache__"]
)

setup(
    packages=[f"onoma.{package}" for package in PACKAGES],
    package_dir={f"onoma.{folder}": folder for folder in FOLDERS},
)
