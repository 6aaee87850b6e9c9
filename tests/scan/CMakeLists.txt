ridgeq_test(USES ridgeq_contact)
