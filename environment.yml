# conda env create -f environment.yml, then conda activate regression-course.
# A test keeps this list in step with pyproject.toml.
name: regression-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - numpy>=2.4.6
  - pandas>=3.0.6
  - matplotlib>=3.11.2
  - pillow>=12.3.0
  - scipy>=1.17.1
  - scikit-learn>=1.9.1
  - xlsxwriter>=3.2.9
  - ipykernel>=7.4.0
  - ipython>=9.17.1
  - jupyter
  - jupyterlab>=4.6.4
  - nbclient>=0.11.0
  - nbconvert>=7.17.2
  - nbformat>=5.11.1
  - jinja2>=3.1.6
  - pygments>=2.21.0
  - traitlets>=5.16.1
  - fonttools>=4.67.0
  - pytest>=9.1.1
  - pytest-xdist>=3.8.0
  - nbval>=0.11.0
  - statsmodels>=0.15.0
  - openpyxl>=3.1.5
  - pypdf>=6.14.2
  - beautifulsoup4>=4.15.0
  - pyyaml>=6.0.3
  - ipywidgets>=8.1.9
  - pip
  - pip:
      - python-calamine>=0.12.0
      - math-core>=0.9.0
      - sphinx-revealjs>=3.2.1
      - ziamath>=0.13
      - playwright>=1.66.1
      - axe-playwright-python>=0.1.8
      - --editable .
