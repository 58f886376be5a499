fairdeal_test(audit fairdeal_audit)
