# To carry out this run by hand: make --keep-going --jobs=2

all: \
    jobs/GCCcore-system-demo/done \
    jobs/GCC-demo/done \
    jobs/fastcopy-1.2-GCCcore-system-demo/done \
    jobs/wire-2.0-GCCcore-system-demo/done \
    jobs/symheap-0.9-GCCcore-system-demo/done \
    jobs/tally-1.0-GCC-demo/done \
    jobs/comm-samples-1.0-GCC-demo/done \
    jobs/comm-suite-2026-GCC-demo/done

jobs/%/done:
	exec bash job.sh job $*
	@touch $@

jobs/GCC-demo/done: jobs/GCCcore-system-demo/done
jobs/fastcopy-1.2-GCCcore-system-demo/done: jobs/GCCcore-system-demo/done
jobs/wire-2.0-GCCcore-system-demo/done: jobs/GCCcore-system-demo/done jobs/fastcopy-1.2-GCCcore-system-demo/done
jobs/symheap-0.9-GCCcore-system-demo/done: jobs/GCCcore-system-demo/done jobs/fastcopy-1.2-GCCcore-system-demo/done
jobs/tally-1.0-GCC-demo/done: jobs/GCC-demo/done jobs/wire-2.0-GCCcore-system-demo/done jobs/symheap-0.9-GCCcore-system-demo/done
jobs/comm-samples-1.0-GCC-demo/done: jobs/GCC-demo/done jobs/fastcopy-1.2-GCCcore-system-demo/done jobs/wire-2.0-GCCcore-system-demo/done
jobs/comm-suite-2026-GCC-demo/done: jobs/GCC-demo/done jobs/tally-1.0-GCC-demo/done jobs/comm-samples-1.0-GCC-demo/done
