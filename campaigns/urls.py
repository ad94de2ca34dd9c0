from django.urls import path

from campaigns.views import account, admin, deleted, home, joining, passwords, usage, work

urlpatterns = [
    path("", home.home, name="home"),
    path("sign-in/", passwords.SignIn.as_view(), name="login"),
    path("sign-out/", passwords.SignOut.as_view(), name="logout"),
    path("sign-up/", joining.sign_up, name="sign-up"),
    path("join/<str:token>/", joining.join, name="join"),
    path("forgot-password/", passwords.ForgotPassword.as_view(), name="password_reset"),
    path("reset/<str:uidb64>/<str:token>/", passwords.ResetPassword.as_view(), name="password_reset_confirm"),
    path("account/", account.account, name="account"),
    path("account/storage/", usage.storage, name="storage"),
    path("account/all/", usage.accounts, name="all-accounts"),
    path("account/backups/", usage.backups, name="backups"),
    path("account/work", work.work, name="work"),
    path("account/email", account.change_email, name="change-email"),
    path("account/tokens/", account.api_tokens, name="tokens"),
    path("account/tokens/<int:token_id>/revoke", account.revoke_token, name="revoke-token"),
    path("account/invitations/", joining.invite, name="invite"),
    path("account/invitations/<int:invitation_id>/revoke", joining.revoke_invitation, name="revoke-invitation"),
    path("c/<int:campaign_id>/stream", home.stream, name="stream"),
    path("c/<int:campaign_id>/manage/", admin.manage, name="campaign-admin"),
    path("c/<int:campaign_id>/manage/rename", admin.rename, name="rename-campaign"),
    path("c/<int:campaign_id>/manage/archive", admin.archive, name="archive-campaign"),
    path("c/<int:campaign_id>/manage/delete", admin.delete, name="delete-campaign"),
    path("c/<int:campaign_id>/bring-back", deleted.bring_back, name="bring-back-campaign"),
    path("c/<int:campaign_id>/erase", deleted.erase, name="erase-campaign"),
    path("c/<int:campaign_id>/manage/gms", admin.add_gm, name="add-gm"),
    path("c/<int:campaign_id>/manage/gms/invite", admin.invite_gm, name="invite-gm"),
    path("c/<int:campaign_id>/manage/invitations/<int:invitation_id>/cancel", admin.uninvite, name="uninvite-gm"),
    path("c/<int:campaign_id>/manage/gms/<int:user_id>/remove", admin.remove_gm, name="remove-gm"),
]
