"""What any GM's page is built from: forms that stand for a command, fragments and addresses."""
