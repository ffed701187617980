surefoot_module(core PUBLIC surefoot::exact_math)
surefoot_tests(core surefoot::core)
