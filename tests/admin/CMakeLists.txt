fairdeal_test(admin fairdeal_admin)
