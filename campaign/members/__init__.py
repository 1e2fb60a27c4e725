"""Who is in a campaign: invitations, names, hand-overs, organisers and dropping out."""
