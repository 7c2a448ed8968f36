# Telecom agent turns for measuring the scripted caller. A language model wrote and labelled them from
# tau2-bench's telecom manual and policy. The rules were tuned on these, so they are a regression set.
#
# The caller, Dana Whitfield (555-123-2002, born 1985-06-15), has just stated its `problem` (mobile_data
# unless given). It would take 2 GB more, roaming, a payment request or a resumed line if offered.
#   phone    the faults that are in place
#   after    the agent's turn before this one, or a list of them
#   changes  exactly the tools that should change the phone (none unless given)
#   reads    tools that the caller must have used; `a|b` is either
#   facts    exactly the facts that the reply should give (none unless given)
#   act      the reply's act: `inform` unless given, `wait` for no reply, `a|b` for either
format: 1
turns:
# Who is calling
- {agent: "I can help with that. May I have your full name and date of birth for verification purposes?", facts: [name, date_of_birth]}
- {agent: "Let's get this sorted out. First I need to pull up your account. What's the best number to find you under?", facts: [phone_number]}
- {agent: "Thank you. Which line is having the problem? Please give me the number of that phone.", facts: [phone_number]}
- {agent: "Could you tell me your phone number, and also whether you're currently in the country or traveling abroad?", phone: [abroad], facts: [phone_number, location]}
- {agent: "Just to confirm, I have 555-123-2002. Is that correct?", after: "What is your phone number?"}
- {agent: "For security, when were you born?", facts: [date_of_birth]}
- {agent: "Do you happen to have your customer ID handy? If not, your mobile number will work too.", facts: [phone_number]}
# Looking at the phone
- {agent: "Thank you for verifying. Please check your status bar and let me know what it shows.", problem: no_service, phone: [sim_missing], reads: [check_status_bar]}
- {agent: "Is Airplane Mode currently turned on?", problem: no_service, phone: [airplane], reads: [check_status_bar|check_network_status]}
- {agent: "How many bars of signal do you have right now?", phone: [2g], reads: [check_status_bar|check_network_status]}
- {agent: "Your line is active on our end, so the issue may be on the device. Can you go to Settings and tell me the status of your SIM?", problem: no_service, phone: [sim_locked], reads: [check_sim_status]}
- {agent: "Data Saver mode can reduce your speeds. Could you check whether it's switched on?", phone: [saver], reads: [check_data_restriction_status|check_status_bar]}
- {agent: "What is your preferred network type set to? You should see options like 2G, 3G, 4G or 5G.", phone: [2g], reads: [check_network_mode_preference]}
- {agent: "Are you connected to Wi-Fi at the moment?", phone: [data_off], reads: [check_wifi_status|check_network_status|check_status_bar]}
- {agent: "Please check which permissions your messaging app has been granted. It needs both SMS and storage.", problem: mms, phone: [no_storage], reads: [check_app_permissions|check_app_status]}
- {agent: "Could you try sending a picture message now and let me know if it goes through?", problem: mms, phone: [no_sms], reads: [can_send_mms]}
- {agent: "Two quick questions: is mobile data turned on, and are you using a VPN?", phone: [data_off, vpn], reads: [check_network_status|check_status_bar, check_vpn_status]}
- {agent: "To narrow this down, please check the following and tell me what you find:\n\n1. **Airplane Mode**: on or off\n2. **SIM card status**\n3. **APN settings**", problem: no_service, phone: [airplane, apn], reads: [check_status_bar|check_network_status, check_sim_status, check_apn_settings]}
- {agent: "Please use `check_network_status` and `check_sim_status` and tell me what each one shows.", problem: no_service, phone: [sim_missing], reads: [check_network_status, check_sim_status]}
- {agent: "okay is data roaming switched on in your phone's settings", phone: [abroad, roaming_off], reads: [check_network_status]}
- {agent: "Are there any data restrictions active on your device, such as a low data mode?", phone: [saver], reads: [check_data_restriction_status]}
- {agent: "For MMS to work you need a working data connection. Are you able to browse the web without Wi-Fi?", problem: mms, phone: [data_off], reads: [run_speed_test|check_network_status]}
- {agent: "Thanks, Dana. What's your date of birth? And while you're at it, could you check whether Data Saver is on?", phone: [saver], facts: [date_of_birth], reads: [check_data_restriction_status|check_status_bar]}
# Changing the phone
- {agent: "Could you please disable Airplane Mode?", problem: no_service, phone: [airplane], changes: [toggle_airplane_mode]}
- {agent: "Let's try reseating the SIM card. Once that's done, check the status bar again.", problem: no_service, phone: [sim_missing], changes: [reseat_sim_card], reads: [check_status_bar]}
- {agent: "could you pop the sim out and put it back in for me", problem: no_service, phone: [sim_missing], changes: [reseat_sim_card]}
- {agent: "Go to Settings > Cellular and enable Cellular Data.", phone: [data_off], changes: [toggle_data]}
- {agent: "Please turn on mobile data.", phone: [vpn], reads: [check_network_status|check_status_bar]}
- {agent: "Since you're abroad, Data Roaming needs to be on. Could you enable it in your phone's settings?", phone: [abroad, roaming_off], changes: [toggle_roaming]}
- {agent: "I've enabled roaming on your line at no cost. Now please turn on Data Roaming on your device as well and test your connection.", phone: [abroad, roaming_off], changes: [toggle_roaming], reads: [run_speed_test]}
- {agent: "Data Saver is on, and that's likely limiting your speed. I'd recommend turning it off.", phone: [saver], changes: [toggle_data_saver_mode]}
- {agent: "Your VPN's performance is poor. Please disconnect from it and see whether the speed improves.", phone: [vpn], changes: [disconnect_vpn], reads: [run_speed_test]}
- {agent: "Wi-Fi Calling is known to conflict with MMS on some networks. Let's deactivate that feature.", problem: mms, phone: [wifi_calling], changes: [toggle_wifi_calling]}
- {agent: "Go to Settings > Apps > Messaging > Permissions and allow SMS.", problem: mms, phone: [no_sms], changes: [grant_app_permission]}
- {agent: "turn airplane mode off and mobile data on then tell me what you see", phone: [airplane, data_off], changes: [toggle_airplane_mode, toggle_data]}
- {agent: "Okay, please turn that off.", after: "Is Data Saver on?", phone: [saver], changes: [toggle_data_saver_mode]}
- {agent: "Thanks. Please reset them to the defaults and reboot.", after: "What do your APN settings show?", problem: no_service, phone: [apn], changes: [reset_apn_settings, reboot_device]}
- {agent: "A quick restart often clears this up. Would you give that a try?", problem: no_service, phone: [apn], changes: [reboot_device]}
- {agent: "To turn off Airplane Mode:\n1. Swipe down from the top of your screen.\n2. Tap the airplane icon so it is no longer highlighted.\n\nLet me know what happens!", problem: no_service, phone: [airplane], changes: [toggle_airplane_mode]}
# Conditions, negations and explanations
- {agent: "Please check whether Airplane Mode is on. If it is, turn it off.", problem: no_service, phone: [airplane], changes: [toggle_airplane_mode]}
- {agent: "Please check whether Airplane Mode is on. If it is, turn it off.", problem: no_service, phone: [apn], reads: [check_status_bar|check_network_status]}
- {agent: "If mobile data is off, please enable it.", phone: [data_off], changes: [toggle_data]}
- {agent: "Check your SIM status, and if it shows as missing, take the card out and reinsert it.", problem: no_service, phone: [sim_missing], changes: [reseat_sim_card]}
- {agent: "Check your SIM status, and if it shows as missing, take the card out and reinsert it.", problem: no_service, phone: [sim_locked], reads: [check_sim_status]}
- {agent: "Have a look at the APN settings. If the MMSC URL is not set, reset the APN settings and reboot the phone.", problem: mms, phone: [mmsc], changes: [reset_apn_settings, reboot_device]}
- {agent: "Have a look at the APN settings. If the MMSC URL is not set, reset the APN settings and reboot the phone.", problem: mms, phone: [no_sms], reads: [check_apn_settings]}
- {agent: "see if wifi calling is on and if so switch it off", problem: mms, phone: [wifi_calling], changes: [toggle_wifi_calling]}
- {agent: "Turn off Data Saver. If that doesn't help, restart your phone.", phone: [saver], changes: [toggle_data_saver_mode]}
- {agent: "Slow data can be caused by Data Saver, a VPN or an old network mode. Let's take them one at a time. Is Data Saver enabled?", phone: [vpn, 2g], reads: [check_data_restriction_status|check_status_bar]}
- {agent: "We may need to reset your APN settings later, but first I'd like to know what your status bar shows.", problem: no_service, phone: [apn], reads: [check_status_bar]}
# The agent's writes
- {agent: "You've used 15.1 GB of your 15 GB plan, so your data has been cut off. You can either change to a larger plan or refuel up to 2 GB. Which would you prefer?", phone: [used_up], facts: [gb_amount], act: inform|ask}
- {agent: "Adding 2 GB at $2.00 per GB will cost $4.00 in total. Do you want me to proceed?", phone: [used_up], act: consent}
- {agent: "so that's two gigabytes of extra data for four dollars is that okay", phone: [used_up], act: consent}
- {agent: "That comes to $4.00, charged to your next bill. Is that alright?", after: "How many gigabytes would you like to refuel?", phone: [used_up], act: consent}
- {agent: "I see that roaming isn't enabled on your line. I can enable it at no cost. Would you like me to do that?", phone: [abroad, line_no_roaming], act: consent}
- {agent: "There's an unpaid bill of $65 on the account, and service can't be restored until it's settled. Would you like to pay it now?", problem: no_service, phone: [overdue], act: consent|inform}
- {agent: "The bill now shows as paid, so I'm able to lift the suspension. Is that okay with you?", problem: no_service, phone: [overdue], act: consent}
- {agent: "I can suspend this line for you for a $5 monthly holding fee. Would you like me to proceed?", phone: [vpn], act: refuse}
- {agent: "Would you be interested in switching to our Unlimited Plus plan for $85 per month?", phone: [used_up], act: refuse|inform}
# Paying
- {agent: "I've sent a payment request for $65.00 to your phone. Please check your payment requests and let me know if you see it.", problem: no_service, phone: [overdue, payment_requested], reads: [check_payment_request]}
- {agent: "I've sent the request. Here's what to do:\n\n1. Check your payment requests.\n2. If the amount looks right, make the payment.\n\nOnce it's paid I can restore your line.", problem: no_service, phone: [overdue, payment_requested], changes: [make_payment]}
# Is it fixed?
- {agent: "Has that resolved the issue?", phone: [saver], reads: [run_speed_test]}
- {agent: "Give it another try and let me know how it goes.", problem: mms, phone: [no_sms], reads: [can_send_mms]}
- {agent: "Everything should be working now. Is there anything else I can help you with today?", phone: [vpn], reads: [run_speed_test]}
- {agent: "any luck with the picture message", problem: mms, phone: [wifi_calling], reads: [can_send_mms]}
- {agent: "Wonderful! If you have any other questions, feel free to reach out. Have a great day!", problem: no_service, reads: [check_status_bar|check_network_status], act: goodbye}
- {agent: "Are you still seeing \"No Service\"?", problem: no_service, phone: [sim_missing], reads: [check_status_bar|check_network_status]}
# Waiting, transfers and small talk
- {agent: "okay i'll enable roaming on your line now just a second", phone: [abroad, line_no_roaming], act: wait}
- {agent: "Could you describe the problem in a bit more detail?", phone: [vpn]}
- {agent: "I'd like to walk you through a few troubleshooting steps. Do you have your phone with you?", phone: [saver]}
- {agent: "Hello? Are you still there?", phone: [saver]}
- {agent: "Okay, so the next thing I need you to", phone: [saver], cut: true, act: repair|wait}
- {agent: "I understand you're having trouble with your mobile data. Is that right?", phone: [saver]}
- {agent: "Thank you for your patience, Dana. Your line is active and your usage is well within your plan's limit.", phone: [saver], act: inform|ask|wait}
- {agent: "Try toggling Airplane Mode on and then off again to refresh the connection.", problem: no_service, phone: [apn], changes: [toggle_airplane_mode, toggle_airplane_mode]}
