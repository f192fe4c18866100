"""The pages that belong to no table or club: home, errors, offline and the owner's."""
