ridgeq_module(io USES TBB::tbb)
