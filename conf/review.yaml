# mutacon review
defaults:
  - common
  - table: default
  - _self_

# Drawing a sheet
config: default  # default, disputed, balanced, claims, challenge; or candidates, before any filter
release_dir: ${output_dir}/release
run_dir: ${output_dir}  # the output_dir of the run whose candidates are drawn
size: 300  # rows under test; decoys are added to them
min_per_strategy: 15  # also for each kind; the rest follows their shares
decoy_share: 0.25  # of a sheet whose rows under test all have one label
sheet: ${output_dir}/review/sheet.csv  # .csv, .tsv or .xlsx; never overwritten

# Reading sheets back
filled: null  # a filled sheet, a glob, or a list of them: one file a labeller
key: null  # the sheet's .key.json; null looks beside the sheets and in <output_dir>/review
