ridgeq_test()
target_link_options(test_files PRIVATE LINKER:--wrap=open)  # To play a file system that has no unnamed files.
